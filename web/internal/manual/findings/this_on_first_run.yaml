group: fails
effect:
  en: >-
    The first run reads `{{ this }}`, in the SELECT or in a query of the model's Jinja, before the table exists.
    It fails, so the table is never made.
    `is_incremental` without brackets is always true, and guards nothing.
  ja: >-
    初回実行が、テーブルができる前に SELECT や Jinja のクエリで `{{ this }}` を読みます。実行は失敗し、テーブルは作られません。括弧のない `is_incremental` は常に真なので、条件になりません。
remedy:
  en: >-
    Read the table only inside `{% if is_incremental() %}`.
    The fix adds missing brackets.
  ja: >-
    テーブルは `{% if is_incremental() %}` の中でだけ読んでください。括弧の抜けは自動修正で補えます。
limits:
  en: >-
    It is not reported if a pre-hook may create the table, or a branch was taken on a guess.
  ja: >-
    pre-hook がテーブルを作る可能性がある場合や、分岐を推測で選んだ場合は報告しません。
