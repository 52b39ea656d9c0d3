group: fails
effect:
  en: >-
    On BigQuery, `data_type` in `partition_by` is not the column's type, so the table cannot be created.
    The default is `date`.
  ja: >-
    BigQuery で `partition_by` の `data_type` が列の型と異なるため、テーブルを作成できません。既定値は `date` です。
remedy:
  en: >-
    Set `data_type` to the column's type, or cast the column.
    The fix sets it, unless `partitions` or `_dbt_max_partition` counts on the old one.
  ja: >-
    `data_type` を列の型に合わせるか、列をキャストしてください。`partitions` や `_dbt_max_partition` が元の型に依存していなければ、自動修正で設定できます。
limits:
  en: >-
    The text or the scenario must settle the type.
    It is a note where BigQuery does not document the pair, as with a DATETIME declared `timestamp`,
    and where an input lists the column as a string.
  ja: >-
    SQL かシナリオから型が確定する場合に限ります。DATETIME 列を `timestamp` とした場合など、BigQuery の文書にない組み合わせや、入力の列一覧で文字列型とされている場合は注記になります。
