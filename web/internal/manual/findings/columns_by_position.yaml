group: rows
effect:
  en: >-
    Snowflake's `insert_overwrite` inserts `select *`. When the SELECT's columns are in another order than the table's, values
    go into the wrong columns, or the run fails on their types.
  ja: >-
    Snowflake の `insert_overwrite` は `select *` で挿入します。SELECT の列順がテーブルと異なると、値が別の列に入るか、型が合わずに実行が失敗します。
remedy:
  en: >-
    Restore the order, run a full refresh, or list the columns in `overwrite_columns`, as the fix does.
  ja: >-
    列順を戻すか、フルリフレッシュするか、`overwrite_columns` に列を列挙してください（自動修正できます）。
limits:
  en: >-
    The table's order is that of `existing.columns`, or else that of a first run.
  ja: >-
    テーブルの列順には `existing.columns` を使い、なければ初回実行の列順を使います。
