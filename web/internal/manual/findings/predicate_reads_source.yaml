group: fails
effect:
  en: >-
    One of `incremental_predicates` uses an alias that its statement lacks, selects from an alias, or names a column that both the table and the new rows have.
    Every incremental run fails.
  ja: >-
    `incremental_predicates` が、文にない別名を使っているか、別名から SELECT しているか、テーブルと新しい行の両方にある列を修飾なしで指しています。差分実行はすべて失敗します。
remedy:
  en: >-
    Look at the statement, and qualify each column with the name that it gives the table.
    Only a merge can compare with the new rows.
  ja: >-
    生成される文を確認し、そこでのテーブル名で各列を修飾してください。新しい行と比較できるのは merge だけです。
