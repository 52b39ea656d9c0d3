group: ignored
effect:
  en: >-
    On BigQuery, Snowflake, Databricks and Spark, dbt does not run a hook that has `transaction: false`, which `before_begin()` and `after_commit()` set too.
  ja: >-
    BigQuery、Snowflake、Databricks、Spark では、dbt は `transaction: false` のフックを実行しません。`before_begin()` と `after_commit()` も同じ設定になります。
remedy:
  en: >-
    Make it an ordinary hook, as the fix does.
  ja: >-
    通常のフックにしてください（自動修正できます）。
