group: fails
effect:
  en: >-
    The SELECT of the first or of an incremental run has a syntax error: a second `WHERE`, an `AND` with none, a `WHERE` after `GROUP BY` or with no condition, a bracket with no partner, or a semicolon where dbt puts the model in brackets.
  ja: >-
    初回実行または差分実行の SELECT が構文エラーです。2 つ目の `WHERE`、`WHERE` のない `AND`、`GROUP BY` の後や条件のない `WHERE`、対応しない括弧、dbt がモデルを括弧に入れる場合のセミコロンが該当します。
remedy:
  en: >-
    Read the SQL with and without the `is_incremental()` branch.
    The fix swaps `WHERE` and `AND`, or removes the semicolon, if both runs are then right and no `OR` changes its meaning.
  ja: >-
    `is_incremental()` の分岐がある場合とない場合の両方の SQL を確認してください。どちらの実行も正しくなり、`OR` の意味も変わらなければ、自動修正が `WHERE` と `AND` を入れ替えるか、セミコロンを削除します。
limits:
  en: >-
    Syntax that increlab does not know is no finding, nor is a fault that a placeholder could mend.
  ja: >-
    increlab が知らないだけの構文や、プレースホルダーの中身次第で正しくなる箇所は報告しません。
