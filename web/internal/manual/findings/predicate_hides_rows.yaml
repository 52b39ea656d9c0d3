group: rows
effect:
  en: >-
    A row of the table that lies outside `incremental_predicates` cannot match. If its key is selected again, the key is
    inserted a second time.
  ja: >-
    `incremental_predicates` の範囲外にあるテーブルの行は一致しません。そのキーが再び選択されると、もう一度挿入されます。
remedy:
  en: >-
    Make the predicate cover every row that the filter selects, and every row that can still change.
  ja: >-
    フィルターが選択するすべての行と、変更される可能性のあるすべての行を述語に含めてください。
limits:
  en: >-
    It is a warning when the filter reaches further back than the predicate, or the predicate is on a time such as a customer's last
    order. Otherwise it is a note.
  ja: >-
    フィルターが述語より前までさかのぼる場合と、述語が顧客の最終注文日時のような列を対象とする場合は警告、それ以外は注記になります。
