«overwrite_table:incremental_strategy|insert overwrite into {{ target }}»{% if columns %} ({{ columns }}){% endif %}
select {{ selected }}
from «temp_table|{{ temp }}»{{ end }}
