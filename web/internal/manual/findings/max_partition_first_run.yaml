group: fails
effect:
  en: >-
    Wherever the compiled SQL mentions `_dbt_max_partition`, even in a comment, dbt reads its value from the model's table. On
    the first run that table does not exist.
  ja: >-
    コンパイル後の SQL に `_dbt_max_partition` があると、コメント内であっても、dbt はモデルのテーブルからその値を読みます。初回実行ではそのテーブルがありません。
remedy:
  en: >-
    Mention it only inside `{% if is_incremental() %}` or a Jinja comment.
  ja: >-
    `{% if is_incremental() %}` か Jinja のコメントの中にだけ書いてください。
