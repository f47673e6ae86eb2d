package config

import "testing"

func TestProjectNames(t *testing.T) {
	projects := Projects{"shop": {"shop", "shop-*", `C:\work\store\`}, "docs": {"shop/docs"}, "server": {"/srv"}}
	for path, want := range map[string]string{
		"/home/a/shop": "shop", "/Users/b/Shop-2/api": "shop", `c:\work\store`: "shop", "/home/a/shop/docs": "docs", "/srv/x": "server",
		"/home/a/shopping": "", "/home/srv": "", "": "",
	} {
		if got := projects.NameOf(path); got != want {
			t.Errorf("%q is named %q, want %q", path, got, want)
		}
	}
	if _, err := Parse([]byte("[projects]\nshop = ['~/shop']"), func(...string) error { return nil }); err == nil {
		t.Error("a pattern that can never fit was taken")
	}
}
