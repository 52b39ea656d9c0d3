group: data
effect:
  en: >-
    The filter watches one table's time of change or loading, and the model takes columns from a joined table too. A change there never
    reaches the rows already loaded.
  ja: >-
    フィルターは一方のテーブルの更新時刻や取り込み時刻だけを見ていますが、モデルは結合先の列も使っています。結合先の変更は、読み込み済みの行に反映されません。
remedy:
  en: >-
    Store and filter on the `greatest` of both times, or join downstream.
  ja: >-
    両方の更新時刻の `greatest` を保存してそれで絞り込むか、下流で結合してください。
limits:
  en: >-
    It stays a note whatever the needs, which do not say which input changes.
  ja: >-
    要件からはどの入力が更新されるか分からないため、常に注記です。
