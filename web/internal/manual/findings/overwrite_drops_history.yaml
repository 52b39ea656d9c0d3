group: rows
effect:
  en: >-
    The overwrite replaces the whole table, or the merge deletes what is `not matched by source`, and the filter selects only
    recent rows. Each incremental run loses every older row.
  ja: >-
    上書きがテーブル全体を置き換えるか、merge が `not matched by source` の行を削除しますが、フィルターは最近の行しか選択しません。差分実行のたびに、それより古い行がすべて失われます。
remedy:
  en: >-
    Use a strategy that replaces only some rows, or remove the filter. For a merge, give `not_matched_by_source_condition` the
    filter's window.
  ja: >-
    一部の行だけを置き換える戦略を使うか、フィルターを外してください。merge では、`not_matched_by_source_condition` にフィルターと同じ期間を指定します。
limits:
  en: >-
    It is a note where that condition cannot be compared with the filter.
  ja: >-
    その条件をフィルターと比較できない場合は注記になります。
