package redact

import "strings"

// tokenRules know a token by its issuer's prefix, even inside a path or an id. Any other issuer's is masked for being random.
func tokenRules() []rule {
	var rules []rule
	for _, family := range []struct {
		prefixes string
		find     finder
	}{
		// Anthropic, OpenAI, OpenRouter, GitLab, Slack, Google, PyPI, Docker, Tailscale and others.
		{"sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1- glpat- glrt- gldt- glptt- xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-1- " +
			"GOCSPX- pypi-AgE dckr_pat_ tskey- github_pat_ sb_secret_ lsv2_ nvapi- sq0atp- sq0csp- AGE-SECRET-KEY-", token(10, isBase64URL)},
		// GitHub, Stripe, Shopify, DigitalOcean, Linear, Grafana.
		{"ghp_ gho_ ghu_ ghs_ ghr_ sk_live_ sk_test_ rk_live_ rk_test_ whsec_ shpat_ shpss_ shpca_ dop_v1_ doo_v1_ lin_api_ glsa_", token(10, isAlnum)},
		{"AIza ATATT PMAK-", token(30, isBase64URL)},                                    // Google, Atlassian, Postman
		{"eyJ ya29. hvs. dp.pt. dp.st. sntrys_", token(24, isDotted)},                   // JWT, Google OAuth, Vault, Doppler, Sentry
		{"AKIA ASIA", token(16, func(c byte) bool { return isUpper(c) || isDigit(c) })}, // AWS
		// These also begin ordinary names: sk-learn-tutorial, hf_hub_download, npm_config_cache.
		{"sk- sk_ hf_ npm_ gsk_ xai- pplx- r8_ sbp_ ntn_ secret_ dapi tvly- figd_", randomToken(isBase64URL)},
		{"SG. 1//0", randomToken(isDotted)}, // SendGrid, Google refresh tokens
	} {
		for prefix := range strings.FieldsSeq(family.prefixes) {
			rules = append(rules, rule{prefix, family.find, apiToken})
		}
	}
	return rules
}

// token matches a telling prefix followed by at least minimum bytes of the given kind.
func token(minimum int, in func(byte) bool) finder {
	return func(text string, start, end int) span {
		n := runLen(text[end:], in)
		if n < minimum {
			return span{}
		}
		return span{start, end + len(strings.TrimRight(text[end:end+n], "."))}
	}
}

// randomToken matches a prefix that means little alone: it must begin a word, and what follows must look generated.
func randomToken(in func(byte) bool) finder {
	const minimum = 20
	whole := token(minimum, in)
	return func(text string, start, end int) span {
		body := ahead(text, end)
		if !beginsWord(text, start) || !looksGenerated(body[:runLen(body, in)]) {
			return span{}
		}
		return whole(text, start, end)
	}
}

// beginsWord also accepts a place just after an escape such as \n or %20.
func beginsWord(text string, at int) bool {
	return at == 0 || !isAlnum(text[at-1]) || at >= 2 && text[at-2] == '\\' || at >= 3 && text[at-3] == '%'
}
