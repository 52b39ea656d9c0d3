group: data
effect:
  en: >-
    dbt cuts every input that has an `event_time` to the batch, a joined lookup too. An order, say, then finds only a customer who
    signed up in the same batch.
  ja: >-
    dbt は `event_time` を持つすべての入力を、結合先の参照テーブルも含めてバッチの期間に絞り込みます。たとえば注文は、同じバッチの期間に登録した顧客としか結合されません。
remedy:
  en: >-
    Read the lookup whole with `ref('customers').render()`, as the fix does.
  ja: >-
    自動修正のように、`ref('customers').render()` で参照テーブル全体を読み取ってください。
limits:
  en: >-
    Nothing is said of a table that is joined on its event time.
  ja: >-
    イベント時刻で結合しているテーブルは対象外です。
