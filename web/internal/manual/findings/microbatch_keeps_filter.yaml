group: rows
effect:
  en: >-
    Every batch after the first is an incremental run, so a first run, a full refresh and a backfill go through the model's filter too.
    If that selects only recent days, the older batches are left empty.
  ja: >-
    2 つ目以降のバッチはすべて差分実行として扱われるため、初回実行、フルリフレッシュ、バックフィルでもモデルのフィルターがかかります。直近の数日だけを選ぶフィルターでは、古いバッチが空のままになります。
remedy:
  en: >-
    Remove the filter, and set lookback to the number of batches that a run should read again.
  ja: >-
    フィルターを外し、毎回読み直すバッチの数は lookback で指定してください。
