group: rows
effect:
  en: >-
    Without a key or an overwrite, a run only adds rows. A filter that lets loaded rows through again adds them a second time: a
    window on the clock, a watermark with `>=` or a lookback, an `OR` beside the filter, whole days or customers picked by their
    new rows, or no filter at all.
  ja: >-
    キーも上書きもない場合、実行は行を追加するだけです。読み込み済みの行を再び通すフィルター（現在時刻を基準にした期間、`>=` やさかのぼりのあるウォーターマーク、フィルターと並ぶ `OR`、新しい行がある日や顧客の全行を選ぶ条件、フィルターなし）では、同じ行がもう一度追加されます。
remedy:
  en: >-
    Set `unique_key`, overwrite whole partitions, or select only rows past the newest one loaded. Put an `OR` in brackets.
  ja: >-
    `unique_key` を設定するか、パーティション全体を上書きするか、読み込み済みの最新行より後の行だけを選択してください。`OR` は括弧で囲みます。
limits:
  en: >-
    It is a note for a dated snapshot, for a range that vars give, and where a hook deletes from, truncates or replaces the
    model's table, or a pre-hook is an unknown macro.
  ja: >-
    日付付きのスナップショット、範囲を var で与える場合、フックがモデルのテーブルを DELETE・TRUNCATE・置換する場合、pre-hook が不明なマクロの場合は注記になります。
