group: rows
effect:
  en: >-
    dbt filters only the inputs that have an `event_time` and are not read through `.render()`. With none, each batch reads and
    writes all rows.
  ja: >-
    dbt が絞り込むのは、`event_time` を持ち、`.render()` を通さずに読む入力だけです。1 つもないと、各バッチがすべての行を読み書きします。
remedy:
  en: >-
    Set `event_time` on the upstream model or source.
  ja: >-
    上流のモデルまたはソースに `event_time` を設定してください。
limits:
  en: >-
    It is a note unless the scenario lists every input, and is not reported for a SELECT that differs from batch to batch, as
    when it filters by `model.batch` itself.
  ja: >-
    シナリオにすべての入力が書かれていなければ注記になります。`model.batch` で自ら絞り込むなど、SELECT がバッチごとに変わるモデルでは報告しません。
