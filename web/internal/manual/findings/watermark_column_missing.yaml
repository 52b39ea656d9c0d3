group: fails
effect:
  en: >-
    `max(col)` of `{{ this }}` names a column that the table lacks.
    The run fails, or the name is taken from the outer query and each row is compared with itself.
  ja: >-
    `{{ this }}` の `max(col)` が、テーブルにない列を指しています。実行が失敗するか、外側のクエリの列として解釈されて各行がその行自身と比較されます。
remedy:
  en: >-
    Select the column and refresh the table in full, or use the name that the table has.
    The fix does that for a column which is only renamed.
  ja: >-
    その列を SELECT に加えてフルリフレッシュするか、テーブルにある列名を使ってください。名前を変えただけの列は自動修正できます。
limits:
  en: >-
    The table's columns are the scenario's `existing.columns`, or else those of a first run if all are known.
  ja: >-
    テーブルの列にはシナリオの `existing.columns` を使います。指定がなければ、すべて分かる場合に限り初回実行の列を使います。
