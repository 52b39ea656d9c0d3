//go:build cgo && unix

package postgres_test

import (
	"bufio"
	"crypto/rand"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lib/pq"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit"
)

// TestRealPostgres compares what we compute with what a PostgreSQL of its own does.
func TestRealPostgres(t *testing.T) {
	server := startServer(t)
	t.Run("strategies", func(t *testing.T) { compareStrategies(t, server) })
	t.Run("expressions", func(t *testing.T) { compareExpressions(t, server) })
}

// server is a running PostgreSQL, with the database that dbt's default target names.
type server struct{ config pq.Config }

// installation runs PostgreSQL's programs on the data in one folder.
type installation struct {
	programs, folder string
	owner            *syscall.Credential
}

func findPrograms(t *testing.T) string {
	if folder := os.Getenv("INCRELAB_POSTGRES"); folder != "" {
		return folder
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb)
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(debian) == 0 {
		t.Fatal("This test needs PostgreSQL 15 or later. Put initdb on PATH, or name its folder in INCRELAB_POSTGRES.")
	}
	return filepath.Dir(debian[len(debian)-1])
}

func install(t *testing.T) installation {
	// No other user can enter t.TempDir.
	in := installation{programs: findPrograms(t), folder: testkit.Must(os.MkdirTemp("", "increlab-postgres-"))(t)}
	t.Cleanup(func() { testkit.Check(t, os.RemoveAll(in.folder)) })
	// PostgreSQL refuses to run as root.
	if os.Geteuid() == 0 {
		nobody := testkit.Must(user.Lookup("nobody"))(t)
		uid, gid := testkit.Must(strconv.Atoi(nobody.Uid))(t), testkit.Must(strconv.Atoi(nobody.Gid))(t)
		testkit.Check(t, os.Chown(in.folder, uid, gid))
		in.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	return in
}

func (in installation) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(in.programs, name), append([]string{"-D", "data"}, args...)...)
	command.Dir, command.Env, command.SysProcAttr = in.folder, []string{"LC_ALL=C", "TZ=UTC"}, &syscall.SysProcAttr{Credential: in.owner}
	return command
}

func startServer(t *testing.T) server {
	in := install(t)
	s := server{pq.Config{Host: "127.0.0.1", User: "tester", Password: rand.Text(), Database: "postgres", SSLMode: pq.SSLModeDisable}}
	testkit.Check(t, os.WriteFile(filepath.Join(in.folder, "password"), []byte(s.config.Password), 0o644))
	initdb := in.command("initdb", "--username", s.config.User, "--pwfile=password", "--auth=scram-sha-256", "--no-sync", "--encoding=UTF8", "--locale=C")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	// Another process may take a free port before the server does.
	var err error
	for range 3 {
		s.config.Port = freePort(t)
		if err = in.serve(t, s.config.Port); err == nil {
			break
		}
	}
	testkit.Check(t, err)
	testkit.Must(s.connect(t).Exec("create database warehouse"))(t)
	s.config.Database = "warehouse"
	return s
}

func freePort(t *testing.T) uint16 {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer listener.Close()
	return uint16(listener.Addr().(*net.TCPAddr).Port)
}

// serve returns once the server has said that it listens, so that nothing is ever sent to another's port.
func (in installation) serve(t *testing.T, port uint16) error {
	postgres := in.command("postgres", "-h", "127.0.0.1", "-p", strconv.Itoa(int(port)), "-k", "", "-F",
		"-c", "autovacuum=off", "-c", "jit=off", "-c", "shared_buffers=16MB", "-c", "statement_timeout=60s")
	log := testkit.Must(postgres.StderrPipe())(t)
	testkit.Check(t, postgres.Start())
	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); fmt.Fprintln(&said, lines.Text()) {
		if strings.Contains(lines.Text(), "ready to accept connections") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			t.Cleanup(func() { testkit.Check(t, errors.Join(postgres.Process.Signal(os.Interrupt), postgres.Wait())) })
			return nil
		}
	}
	return errors.Join(errors.New(said.String()), postgres.Wait())
}

// session is one connection, so that it keeps its transaction and its temporary tables.
type session struct{ *sql.DB }

// connect heeds none of the PG… variables of the environment.
func (s server) connect(t *testing.T) session {
	database := sql.OpenDB(testkit.Must(pq.NewConnectorConfig(s.config))(t))
	database.SetMaxOpenConns(1)
	t.Cleanup(func() { testkit.Check(t, database.Close()) })
	return session{database}
}

// ask gives a statement's rows, with their cells spelled as ours are.
func (s session) ask(statement string, args ...any) (*table, error) {
	rows, err := s.Query(statement, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return nil, err
	}
	answer, values, targets := &table{}, make([]any, len(types)), make([]any, len(types))
	for i, column := range types {
		answer.Columns, targets[i] = append(answer.Columns, scenario.Column{Name: column.Name(), Type: column.DatabaseTypeName()}), &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		row := make(scenario.Row, len(values))
		for i, value := range values {
			row[i] = cell(value, answer.Columns[i].Type)
		}
		answer.Rows = append(answer.Rows, row)
	}
	return answer, rows.Err()
}

func cell(value any, of string) *string {
	switch value := value.(type) {
	case nil:
		return nil
	case []byte:
		if of == "BYTEA" {
			return new(base64.StdEncoding.EncodeToString(value))
		}
		return new(string(value))
	case time.Time:
		layout := map[string]string{"DATE": time.DateOnly, "TIME": "15:04:05.999999"}[of]
		if layout == "" {
			layout = "2006-01-02 15:04:05.999999"
		}
		return new(value.UTC().Format(layout))
	}
	return new(fmt.Sprint(value))
}

// load replaces a table.
func (s session) load(t *testing.T, name string, columns []scenario.Column, rows []scenario.Row) {
	var declared, holes []string
	for i, column := range columns {
		declared, holes = append(declared, column.Name+" "+column.Type), append(holes, "$"+strconv.Itoa(i+1))
	}
	testkit.Must(s.Exec("drop table if exists " + name + " cascade; create table " + name + " (" + strings.Join(declared, ", ") + ")"))(t)
	for _, row := range rows {
		cells := make([]any, len(row))
		for i := range row {
			cells[i] = row[i]
		}
		testkit.Must(s.Exec("insert into "+name+" values ("+strings.Join(holes, ", ")+")", cells...))(t)
	}
}
