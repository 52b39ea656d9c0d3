group: rows
effect:
  en: >-
    Some statements, such as the delete of `delete+insert`, join `incremental_predicates` with `AND` and add no brackets. An
    `OR` then escapes the test of the key or the batch, and rows that the run has not selected are deleted or overwritten.
  ja: >-
    `delete+insert` の delete など一部の文は、`incremental_predicates` を括弧で囲まずに `AND` でつなぎます。そのため `OR` がキーやバッチの条件の外に出て、今回選択していない行まで削除または上書きされます。
remedy:
  en: >-
    Put the predicate in brackets, as the fix does.
  ja: >-
    述語を括弧で囲んでください（自動修正できます）。
limits:
  en: >-
    It is a note for a `delete+insert` that selects every row on each run, and so puts back what it deletes.
  ja: >-
    毎回すべての行を選択する `delete+insert` では、削除した行が挿入し直されるため、注記になります。
