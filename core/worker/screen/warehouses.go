package screen

import (
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/billing"
	"github.com/increlab/increlab/core/present"
	"github.com/increlab/increlab/core/worker"
)

// Warehouses describes every warehouse, the default first. It is the same in every language.
func Warehouses() (all []worker.Warehouse) {
	for _, w := range warehouse.All() {
		traits, keys := w.Traits(), warehouse.ConfigKeys(w)
		_, bills := w.(billing.Biller)
		described := worker.Warehouse{
			ID: traits.Name, Name: traits.Title, Releases: []string{dbt.CoreRelease, dbt.AdaptersRelease, traits.Release},
			Executed: traits.RecordedLive, Database: traits.DefaultDatabase, Cost: bills,
			Dialect: present.Dialect(traits.Dialect.Features), Strategies: describeKeys(keys, "incremental_strategy")[0].Choices,
			OlderPredicates: !traits.IgnoresOlderPredicates,
			StrategyKeys:    describeKeys(keys, traits.Form.Strategy...), TableKeys: describeKeys(keys, traits.Form.Table...),
			ExistingKeys: traits.Form.Existing,
		}
		for _, flag := range traits.Form.Flags {
			described.Flags = append(described.Flags, worker.Flag(flag))
		}
		if traits.NoDatabase {
			described.Database = ""
		}
		all = append(all, described)
	}
	return all
}

func describeKeys(keys vocabulary.Keys, names ...string) (described []worker.Key) {
	for _, name := range names {
		key, _ := keys.Find(name)
		var choices []string
		for _, option := range key.Choices {
			choices = append(choices, option.Value)
		}
		described = append(described, worker.Key{Name: name, Kind: string(key.Kind), Choices: choices})
	}
	return described
}
