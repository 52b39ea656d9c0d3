group: rows
effect:
  en: "The filter comes before a `GROUP BY` and selects only some rows of a group. The total of those rows replaces the group's whole total, or is appended beside it."
  ja: "フィルターが `GROUP BY` より前にあり、グループの一部の行しか選択しません。その部分だけの集計値がグループ全体の値を置き換えるか、別の行として追加されます。"
remedy:
  en: "Start the filter where a period begins, in the time zone of the grouping. Otherwise select every row of the groups that changed, with `key in (select key … where …)`, or filter after grouping."
  ja: "集計と同じタイムゾーンで、期間の区切りから選択するようにしてください。または `key in (select key … where …)` で変更のあったグループの全行を選択するか、集計の後で絞り込んでください。"
limits:
  en: "It is not reported for the newest value of a group, for a column that the merge does not update, or for a model that joins its own table. Which columns are times and keys is read from their names where no type is given. It is a note where the rows of a group may always arrive together."
  ja: "グループの最新値、merge で更新されない列、自身のテーブルを結合するモデルでは報告しません。型の指定がない列は、時刻やキーかどうかを名前から判断します。グループの行が常にそろって届く可能性がある場合は注記になります。"
