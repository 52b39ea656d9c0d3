words:
  language: {en: English, ja: 日本語}
  title: {en: Findings, ja: 警告と注記}
  guide: {en: Five-minute guide, ja: 5 分ガイド}
  intro:
    en: A warning means that rows will very likely be lost or repeated, or that a run will fail. A note is about cost, or depends on the data.
    ja: 警告は、行が欠けたり重複したりする可能性が高いか、実行が失敗することを示します。注記は、コストに関するものか、データ次第のものです。
  silence:
    en: "To silence a finding, name its code in a comment in the model: `{# increlab: ignore key_ignored #}`."
    ja: "表示しないようにするには、モデルのコメントにコードを書きます: `{# increlab: ignore key_ignored #}`"
  remedy: {en: "What to do:", ja: "対処:"}
  example: {en: "See it on rows:", ja: "行で確認する:"}
groups:
  - name: fails
    title: {en: "Warnings: a run fails", ja: "警告: 実行が失敗する"}
  - name: rows
    title: {en: "Warnings: rows go wrong", ja: "警告: 行が正しくなくなる"}
  - name: ignored
    title: {en: "Warnings: what you wrote has no effect", ja: "警告: 書いた内容が反映されない"}
  - name: data
    title: {en: "Notes: it depends on the data", ja: "注記: データ次第で問題になる"}
  - name: cost
    title: {en: "Notes: cost", ja: "注記: コスト"}
