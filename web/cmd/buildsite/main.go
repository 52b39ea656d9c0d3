// Command buildsite builds the static site and the npm package, and can serve the site for a look.
// Run it from the top of the checkout, as build.sh does.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/increlab/increlab/core/worker/screen"
	"github.com/increlab/increlab/web/internal/form"
	"github.com/increlab/increlab/web/internal/site"
	"github.com/increlab/increlab/web/internal/ui"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist/site", "the `folder` for the site")
	js := flag.String("js", "", "also write the npm package to this `folder`")
	notices := flag.String("notices", "", "also write the command's licence notices to this `folder`")
	port := flag.String("serve", "", "then serve the site on this `port` of loopback")
	draft := flag.Bool("draft", false, "for a quick look: barely compress, and probe only the opening example")
	test := flag.Bool("test", false, "instead, run go test in WebAssembly on the remaining arguments")
	run := flag.Bool("run", false, "instead, run a test binary and its arguments under Node, as -test has go test do")
	flag.Parse()

	ctx := context.Background()
	if *test || *run {
		if err := runTests(ctx, *run, flag.Args()); err != nil {
			log.Fatal(err)
		}
		return
	}
	err := buildSite(ctx, *out, *draft)
	if err == nil && *js != "" {
		err = site.BuildPackage(ctx, *js)
	}
	if err == nil && *notices != "" {
		err = site.WriteCommandNotices(ctx, *notices)
	}
	if err == nil && *port != "" {
		err = serve(*out, *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func runTests(ctx context.Context, compiled bool, args []string) error {
	if compiled && len(args) > 0 {
		return site.RunInNode(ctx, args[0], args[1:])
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return site.TestInWasm(ctx, "'"+self+"' -run", args)
}

func buildSite(ctx context.Context, out string, draft bool) error {
	form.Describe(screen.Warehouses())
	return site.Build(ctx, out, os.Getenv("INCRELAB_SITE_URL"), ui.Prerender, draft)
}

func serve(dir, port string) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", port))
	if err != nil {
		return fmt.Errorf("%w; name another port, as in ./build.sh serve 8081", err)
	}
	fmt.Printf("The playground is at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
