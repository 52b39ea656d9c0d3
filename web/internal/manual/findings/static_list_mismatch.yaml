group: rows
effect:
  en: >-
    `partitions` limits what is deleted, but not what is inserted. A day that is selected and not listed is repeated; a day that
    is listed and not selected is emptied.
  ja: >-
    `partitions` が制限するのは削除だけで、挿入は制限しません。一覧にないのに選択された日は重複し、一覧にあるのに選択されない日は空になります。
remedy:
  en: >-
    Build the list and the filter from one variable.
  ja: >-
    一覧とフィルターを同じ変数から組み立ててください。
limits:
  en: >-
    A difference at some times of day, as between two time zones, counts. It is a note when they differ only on a partition that has
    just begun or after a pause, or cannot be compared.
  ja: >-
    タイムゾーンの違いなどで特定の時間帯にだけ食い違う場合も対象です。始まったばかりのパーティションや停止の後にだけ食い違う場合と、比較できない場合は注記になります。
