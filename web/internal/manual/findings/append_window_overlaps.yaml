group: rows
effect:
  en: >-
    Without a key or an overwrite, a run only adds rows. A filter that lets loaded rows through again adds them a second time: a
    window on the clock, a watermark with `>=` or a lookback, or no filter at all.
  ja: >-
    キーも上書きもない場合、実行は行を追加するだけです。読み込み済みの行を再び通すフィルター（現在時刻を基準にした期間、`>=` やさかのぼりのあるウォーターマーク、フィルターなし）では、同じ行がもう一度追加されます。
remedy:
  en: >-
    Set `unique_key`, overwrite whole partitions, or select only rows past the newest one loaded.
  ja: >-
    `unique_key` を設定するか、パーティション全体を上書きするか、読み込み済みの最新行より後の行だけを選択してください。
limits:
  en: >-
    It is a note for a dated snapshot, and where a hook deletes from, truncates or replaces the model's table, or a pre-hook is
    an unknown macro.
  ja: >-
    日付付きのスナップショット、フックがモデルのテーブルを DELETE・TRUNCATE・置換する場合、pre-hook が不明なマクロの場合は注記になります。
