group: rows
effect:
  en: >-
    Batches are cut in UTC. When the partition column is shifted to another zone, a batch spans two partitions, and overwrites
    what its neighbour wrote.
  ja: >-
    バッチは UTC で区切られます。パーティション列を別のタイムゾーンにずらすと、1 つのバッチが 2 つのパーティションにまたがり、隣のバッチが書いた行を上書きします。
remedy:
  en: >-
    Partition on the UTC column, and keep local time in another column.
  ja: >-
    UTC の列でパーティションを分け、現地時刻は別の列に持たせてください。
