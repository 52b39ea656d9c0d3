group: rows
effect:
  en: >-
    Here the overwrite replaces the whole table, and the filter selects only recent rows. Each incremental run loses every older
    row.
  ja: >-
    この上書きはテーブル全体を置き換えますが、フィルターは最近の行しか選択しません。差分実行のたびに、それより古い行がすべて失われます。
remedy:
  en: >-
    Use a strategy that replaces only some rows, or remove the filter.
  ja: >-
    一部の行だけを置き換える戦略を使うか、フィルターを外してください。
