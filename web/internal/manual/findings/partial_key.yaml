group: rows
effect:
  en: "delete+insert deletes every row that has a selected key. Many rows share this key and the filter selects only some of them, so the others are lost."
  ja: "delete+insert は、選択されたキーを持つ行をすべて削除します。このキーは複数の行で共有されていますが、フィルターはその一部しか選択しないため、残りの行が失われます。"
remedy:
  en: "Select every row of each key, such as whole days where the key is a day, or use a key that identifies one row."
  ja: "キーが日付なら 1 日全体というように各キーの全行を選択するか、1 行を特定できるキーを使ってください。"
limits:
  en: "It is reported only where the SELECT shows that the key is shared: it is a truncated time, the rows are grouped more finely, or another column is named like the rows' own key."
  ja: "キーが共有されていると SELECT から分かる場合だけ報告します。キーが切り捨てた時刻の場合、キーより細かい単位で集計している場合、行を特定しそうな名前の列が別にある場合が該当します。"
