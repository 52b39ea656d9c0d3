group: ignored
effect:
  en: >-
    dbt accepts any key, so a misspelt one, or `copy_partitions` outside `partition_by`, is passed over and the default applies.
  ja: >-
    dbt はどんなキーでも受け付けるため、つづりを誤ったキーや `partition_by` の外の `copy_partitions` は無視され、既定値が使われます。
remedy:
  en: >-
    Correct the spelling, or move the key. The fix does so, or removes a key that dbt would refuse in its right place.
  ja: >-
    つづりを直すか、キーを正しい場所に移してください。自動修正もできます。ただし、移すと dbt に拒否されるキーは削除します。
limits:
  en: >-
    A key is not reported if it is unlike any known one, is another adapter's, or is read by your own Jinja.
    It is a note where the rows stay the same, as with `tags`, `cluster_by` or the default strategy.
  ja: >-
    既知のどのキーにも似ていないもの、ほかのアダプターのもの、自分の Jinja が読んでいるものは報告しません。`tags`、`cluster_by`、既定の戦略のように、行が変わらない場合は注記になります。
