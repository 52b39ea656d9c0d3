group: fails
effect:
  en: >-
    The first run only creates the table, so it passes, and the next one fails. The usual causes are `insert_overwrite` without
    `partition_by`, both `merge_update_columns` and `merge_exclude_columns`, and a `ref()` that only `is_incremental()` reaches.
    Others are predicates given as a string, a pre-hook that drops the table, and an overwrite of integer ranges under `require_partition_filter`.
  ja: >-
    初回実行はテーブルを作るだけなので成功し、次の実行で失敗します。よくある原因は、`partition_by` のない `insert_overwrite`、`merge_update_columns` と `merge_exclude_columns` の同時指定、`is_incremental()` の中にしかない `ref()` です。文字列で指定した述語、テーブルを削除する pre-hook、`require_partition_filter` のある整数範囲の上書きも原因になります。
remedy:
  en: >-
    Correct the config that the message names. If the two lists of columns do not disagree, the fix removes the second. A string of predicates is put in a list.
  ja: >-
    メッセージが示す設定を修正してください。2 つの列リストが矛盾しなければ、自動修正は後者を削除します。文字列の述語はリストに直します。
