group: rows
effect:
  en: >-
    The sides of a `UNION` read different sources and start from one `max()` of the table. The source that is ahead moves it
    past rows that another has yet to deliver, and those are never loaded.
  ja: >-
    `UNION` の各 SELECT が別々のソースを読み取り、テーブルの同じ `max()` から開始します。先行するソースがその値を進めるため、ほかのソースから後で届く行は読み込まれません。
remedy:
  en: >-
    Keep a column that names the source, and compare each source with the newest of its own rows.
  ja: >-
    ソースを示す列を持たせ、ソースごとにそのソースの最新行と比較してください。
limits:
  en: >-
    It is a note when the filter looks back. Nothing is said of a column named like a time of loading, which is one clock for
    all sources.
  ja: >-
    フィルターがさかのぼる場合は注記になります。取り込み時刻を表す名前の列は、どのソースでも同じ基準で進むため対象外です。
