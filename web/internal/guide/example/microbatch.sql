{{ config(
    materialized='incremental',
    incremental_strategy='microbatch',
    event_time='ordered_on',
    batch_size='day',
    lookback=2,
    begin='2025-06-20',
    partition_by={
      'field': 'ordered_on',
      'data_type': 'date',
      'granularity': 'day'
    }
) }}

select order_id, status, ordered_on
from {{ ref('stg_orders') }}
