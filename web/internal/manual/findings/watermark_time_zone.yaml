group: rows
effect:
  en: >-
    The filter compares the table's newest value with an expression in another zone than the one that fills the column. The
    hours between the two zones are skipped or loaded twice.
  ja: >-
    テーブルの最新値を、その列を作る式とは別のタイムゾーンの式と比較しています。時差の分だけ、行が読み飛ばされるか二重に読み込まれます。
remedy:
  en: >-
    Filter on the same expression that fills the column.
  ja: >-
    その列を作る式と同じ式で絞り込んでください。
