group: fails
effect:
  en: >-
    A job uses `_dbt_max_partition` without declaring it, and fails. dbt declares it only on BigQuery, in a job where the SELECT
    fills a table: not for a merge or a static list without `on_schema_change`, and never for `incremental_predicates`.
  ja: >-
    ジョブが `_dbt_max_partition` を宣言せずに使うため、失敗します。dbt がこれを宣言するのは、BigQuery で SELECT からテーブルを作るジョブだけです。`on_schema_change` のない merge や静的な上書きでは宣言されず、`incremental_predicates` では常に使えません。
remedy:
  en: >-
    Use a dynamic overwrite, or select the newest value from `{{ this }}`.
  ja: >-
    動的な上書きを使うか、`{{ this }}` から最新の値を選択してください。
