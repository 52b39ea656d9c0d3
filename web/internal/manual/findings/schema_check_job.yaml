group: cost
effect:
  en: >-
    On BigQuery, any `on_schema_change` but `ignore` first builds a temp table in a job of its own. A merge or a static
    overwrite then reads the new rows once more.
  ja: >-
    BigQuery では、`ignore` 以外の `on_schema_change` は先に別のジョブで一時テーブルを作ります。そのため merge や静的な上書きでは、新しい行がもう一度読まれます。
remedy:
  en: >-
    Keep it if the columns change. It is the price of noticing.
  ja: >-
    列が変わることがあるなら、そのままにしてください。変更を検出するためのコストです。
limits:
  en: >-
    It is not reported for a dynamic overwrite, which builds a temp table anyway.
  ja: >-
    もともと一時テーブルを作る動的な上書きでは報告しません。
