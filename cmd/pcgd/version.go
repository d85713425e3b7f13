package main

import (
	"fmt"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/pcgd/pcgd/digest"
	"github.com/pcgd/pcgd/internal/mismatch"
	"github.com/pcgd/pcgd/internal/simd"
	"github.com/pcgd/pcgd/internal/wire"
	"github.com/pcgd/pcgd/world"
)

// release is the module's version, as the go command stamped it.
func release() string { return mismatch.ThisPlatform().Release }

func versionCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the versions of pcgd and of its formats", Args: exactly(),
		Run: func(*cobra.Command, []string) {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			c.result(map[string]any{
				"version": release(), "go": runtime.Version(), "platform": platform, "simd": simd.Path(),
				"generation": digest.Generation, "world_format": world.FormatVersion, "plugin_protocol": wire.Handshake.ProtocolVersion,
			}, func(w io.Writer) {
				fmt.Fprintf(w, "pcgd %s (%s, %s, %s)\nnumeric generation %d, world format %d, plugin protocol %d\n",
					release(), runtime.Version(), platform, simd.Path(), digest.Generation, world.FormatVersion, wire.Handshake.ProtocolVersion)
			})
		},
	}
}
