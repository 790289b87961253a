// Package routing holds the options by which a user tells an OpenSSL which code to run.
package routing

// Options are -provider and its kin. The zero value leaves it to the library's own configuration.
type Options struct {
	Config       string
	ProviderPath string
	Providers    []string
	Query        string
	Engine       string
}

// Arguments returns the options as the openssl program takes them, each after those that it depends on.
func (o Options) Arguments() []string {
	var arguments []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				arguments = append(arguments, flag, value)
			}
		}
	}
	add("-config", o.Config)
	add("-provider-path", o.ProviderPath)
	add("-provider", o.Providers...)
	add("-propquery", o.Query)
	add("-engine", o.Engine)
	return arguments
}

// Given reports whether any option is set.
func (o Options) Given() bool { return len(o.Arguments()) > 0 }
