package athena

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

// The values are those of the appendix on hashing in Iceberg's specification.
func TestMurmur3(t *testing.T) {
	for data, want := range map[string]int32{
		string(binary.LittleEndian.AppendUint64(nil, 34)): 2017239379, "iceberg": 1210000089, "\x00\x01\x02\x03": -188683207,
	} {
		if got := int32(murmur3([]byte(data))); got != want {
			t.Errorf("%q: got %d, want %d", data, got, want)
		}
	}
}

func TestBatchesCoverEachPairOnceAndKeepToTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit, found, values := rapid.IntRange(1, 6).Draw(t, "limit"), partitions{bucketColumn: "v"}, 0
		for i := range rapid.IntRange(1, 9).Draw(t, "partitions") {
			found.conditions = append(found.conditions, "p="+strconv.Itoa(i))
		}
		for _, size := range rapid.SliceOfN(rapid.IntRange(1, 5), 1, 3).Draw(t, "buckets") {
			var bucket []string
			for range size {
				bucket, values = append(bucket, strconv.Itoa(values)), values+1
			}
			found.buckets = append(found.buckets, bucket)
		}
		var pairs []string
		for batch := range found.batches(limit) {
			before := len(pairs)
			group, listed, _ := strings.Cut(strings.Trim(batch, "()"), ") and v IN (")
			for condition := range strings.SplitSeq(group, " or ") {
				for v := range strings.SplitSeq(listed, ", ") {
					pairs = append(pairs, condition+"/"+v)
				}
			}
			if len(pairs)-before > limit {
				t.Fatalf("%s is over the limit", batch)
			}
		}
		slices.Sort(pairs)
		if want := len(found.conditions) * values; len(pairs) != want || len(slices.Compact(pairs)) != want {
			t.Fatalf("got %v", pairs)
		}
	})
}

func TestTypesInDDL(t *testing.T) {
	for _, c := range []struct{ stored, hive, iceberg string }{
		{"string", "string", "string"},
		{"varchar(8)", "string", "string"},
		{"integer", "int", "int"},
		{"decimal(9,2)", "decimal(9,2)", "decimal(9,2)"},
		{"binary", "varbinary", "binary"},
		{"array<array<string>>", "array<array<string>>", "array<array<string>>"},
		{"array<timestamp>", "array<timestamp>", "timestamp"},
	} {
		name := queryType(glueType(c.stored))
		if hive, iceberg := ddlType(name, false), ddlType(name, true); hive != c.hive || iceberg != c.iceberg {
			t.Errorf("%s: got %s and %s", c.stored, hive, iceberg)
		}
	}
}
