group: rows
effect:
  en: "`row_number() = 1`, `DISTINCT` or `GROUP BY` removes duplicates only among one run's rows. Nothing replaces the copy that an earlier run loaded, so the table holds both."
  ja: "`row_number() = 1`、`DISTINCT`、`GROUP BY` が重複を除くのは、1 回の実行で選択した行の中だけです。以前の実行で読み込んだ行を置き換えるものがないため、両方がテーブルに残ります。"
remedy:
  en: "Make the columns that identify a row the `unique_key`, with a strategy that replaces rows by it."
  ja: "行を特定する列を `unique_key` にして、キーで行を置き換える戦略を使ってください。"
limits:
  en: "It is not reported where the model leaves out the keys that its table has, or a hook may delete them. Under an overwrite, it is reported only where the rows are partitioned by the time that picks the copy."
  ja: "テーブルにあるキーをモデルが除いている場合や、フックが削除する可能性がある場合は報告しません。上書きでは、残す行を決める時刻でパーティション分割されている場合だけ報告します。"
