package main

import (
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"cthulhoid/cmd/cthulhoid/internal/config"
)

// pageAddress gives where the page is to listen, or "" if it is off.
func (f *serveFlags) pageAddress(cmd *cobra.Command, cfg *config.Config) (string, error) {
	address := cfg.WebListen
	if cmd.Flags().Changed("web-listen") || cfg.Account == nil && address == "" {
		address = f.web
	}
	host, _, err := net.SplitHostPort(address)
	switch {
	case address == "":
		return "", nil
	case err != nil:
		return "", fmt.Errorf("the page's address %q should look like 127.0.0.1:8025", address)
	case cfg.Account != nil && cfg.WebURL == "":
		return "", fmt.Errorf("with a real mailbox the page needs web_url and web_listen, in %s", cfg.Path)
	case cfg.Account == nil && !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback():
		return "", fmt.Errorf("in the embedded post office anyone may sign in as anyone, so the page listens only on loopback, such as 127.0.0.1:8025, and not on %s", address)
	}
	return address, nil
}

// listenForPage opens the page's port. Mail does not need it, so if it is taken the judge says so and goes on.
func listenForPage(cmd *cobra.Command, address string) net.Listener {
	if address == "" {
		return nil
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
	if err != nil {
		fmt.Fprintf(cmd.OutOrStdout(), "The page is off, since %s is taken or cannot be used (%v).\nChoose another with --web-listen. Mail works without it.\n\n", address, err)
	}
	return listener
}
