package console

import (
	"slices"
	"strings"
	"testing"
)

func TestMenuFits(t *testing.T) {
	for _, c := range []struct {
		room          menu
		endings, want string
	}{
		{menu{columns: 80, rows: 20}, "aes-128 aes-256 md5", "aes-128 aes-256 md5"},
		{menu{columns: 10, rows: 2}, "aes-128 aes-256 md5", "aes- md5"},
		{menu{columns: 10, rows: 20, lead: 4}, "a-long-name 日本語", "a-lo 日本"},
		{menu{columns: 10, rows: 20}, "a-long-name-1 a-long-name-2", "a-long-name-"},
		{menu{columns: 10, rows: 1}, "a b c d e f", "a b c d"},
		{menu{columns: 10, rows: 1}, "", ""},
	} {
		var got []string
		for _, choice := range c.room.fit(strings.Fields(c.endings)) {
			got = append(got, string(choice))
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%q in %+v is %q, want %q", c.endings, c.room, got, c.want)
		}
	}
}
