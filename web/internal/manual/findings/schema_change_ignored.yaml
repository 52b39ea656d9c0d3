group: ignored
effect:
  en: >-
    Under `on_schema_change='ignore'`, the default, a new column never reaches the table, and a removed one fails the run.
  ja: >-
    既定の `on_schema_change='ignore'` では、追加した列はテーブルに現れず、削除した列があると実行が失敗します。
remedy:
  en: >-
    Set `on_schema_change`, or run a full refresh. The fix sets `append_new_columns`, which handles both and drops nothing.
  ja: >-
    `on_schema_change` を設定するか、フルリフレッシュを実行してください。自動修正は、どちらにも対応でき、列を削除しない `append_new_columns` を設定します。
limits:
  en: >-
    The table's columns are the scenario's `existing.columns`, or else those of a first run. A column that only incremental runs select gives a note.
  ja: >-
    テーブルの列には、シナリオの `existing.columns` を使い、なければ初回実行の列を使います。差分実行でだけ選択される列は注記になります。
