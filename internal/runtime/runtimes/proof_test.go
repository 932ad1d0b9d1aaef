package runtimes

import (
	"slices"
	"strings"
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
	"tokcast/internal/forecast/listing"
	"tokcast/internal/forecast/report"
	"tokcast/internal/forecast/settings"
)

func TestEveryRecommendationRunsAsItIsPrinted(t *testing.T) {
	machines := []typed{
		{GPU: "none", RAM: "8GB"},
		{GPU: "780M", RAM: "32GB"},
		{GPU: "4060 laptop", RAM: "16GB"},
		{GPU: "3060 12gb", RAM: "32GB"},
		{GPU: "4090"},
		{GPU: "7900 XTX"},
		{GPU: "P40 + 3080 10gb"},
		{GPU: "4x 3090", RAM: "512GB"},
		{GPU: "M1 8-core", RAM: "8GB"},
		{GPU: "M4 Pro 20-core", RAM: "24GB"},
		{GPU: "M3 Ultra 80-core", RAM: "512GB"},
	}
	for i, s := range machines {
		for k, runtime := range catalog.Runtimes() {
			s.Runtime, s.Workload = string(runtime.ID), estimator.Workloads()[(i+k)%4].Name
			t.Run(s.GPU+"/"+s.Runtime, func(t *testing.T) {
				home := settings.Home{This: catalog.Typical}
				if m, _ := s.Hardware(home); !runtime.RunsOn(&m) {
					return
				}
				e, err := s.Estimator(home)
				if err != nil {
					t.Fatal(err)
				}
				ranking := e.Rank(catalog.Models())
				rows := listing.Rows(&ranking, listing.Query{})
				for _, pick := range report.Picks(&ranking, e.Workload()) {
					rows = append(rows, pick.Summary)
				}
				if len(rows) == 0 {
					t.Error("nothing runs")
				}
				for _, row := range rows {
					x, err := e.Estimate(row.Model, row.Quant)
					if err != nil {
						t.Fatal(err)
					}
					checkFile(t, x)
					checkRoom(t, x)
				}
			})
		}
	}
}

func checkFile(t *testing.T, x *estimator.Estimate) {
	t.Helper()
	c, d := Command(x), x.Download
	listed := d != nil && slices.ContainsFunc(x.Model.Downloads, func(own catalog.Download) bool {
		return own.Quant == x.Quant.Name && own.Repo == d.Repo && own.File == d.File && own.Tag == d.Tag
	})
	if !listed || d.Repo+d.Tag == "" || c.Incomplete || !strings.Contains(c.Line, d.Repo+d.Tag) || x.Model.Traits.NeedsFork || (x.Runtime.Tagged && d.Parts() > 1) {
		t.Errorf("%s has the download %+v and the command %s", report.Title(&x.Summary), d, c.Line)
	}
}

func checkRoom(t *testing.T, x *estimator.Estimate) {
	t.Helper()
	uses := []estimator.Use{x.Memory.Host}
	for _, card := range x.Memory.Cards {
		uses = append(uses, card.Use)
	}
	for _, use := range uses {
		if spare := use.Budget - use.Total(); spare < max(200*catalog.MiB, use.Compute/5) {
			t.Errorf("%s leaves %d MiB of %+v", report.Title(&x.Summary), spare/catalog.MiB, use)
		}
	}
}
