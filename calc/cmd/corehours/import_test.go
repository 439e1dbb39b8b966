package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const script = "#SBATCH -n 6 -t 2:12:00 --mail-type=END\n"

func TestImportPrintsALinkAndOnlyRealWarnings(t *testing.T) {
	got := corehours(t, script, "import", "--site", "csuc", "-")
	if got.err != "" {
		t.Errorf("a clean script gave %q", got.err)
	}
	corehours(t, got.out, "eval", "-").expect(t, 0, "13.2 UC")
	for want, got := range map[string]outcome{
		"warning: Line 2: The scheduler ignores": corehours(t, script+" #SBATCH -n 9", "import", "--site", "csuc", "-"),
		"ignored: Line 1: “--mail-type=END”":     corehours(t, script, "import", "--explain", "--site", "csuc", "-"),
		"warning: The file belongs to gridpp":    corehours(t, "nodes,slots,hs06,cpus\n1,8,10,2", "import", "--site", "csuc", "-"),
	} {
		outcome{got.status, got.err, ""}.expect(t, 0, want)
	}
}

func TestAQuestionNamesTheFlagsThatAnswerIt(t *testing.T) {
	const table = "Name;Cores;Time;Wie oft\n\x8c\x76;4;1,250;10\nB;1;1;1\n"
	flags := []string{"import", "--site", "csuc"}
	run := func(more ...string) outcome {
		flags = append(flags, more...)
		return corehours(t, table, append(slices.Clone(flags), "-")...)
	}
	run().expect(t, 1, "--column 'Wie oft=runs'")
	run("--column", "Wie oft=runs").expect(t, 1, "--decimal '.' (1,250 is 1250) or --decimal ','")
	warned := run("--decimal", ",")
	outcome{warned.status, warned.err, ""}.expect(t, 0, "--encoding shift_jis")
	settled := run("--encoding=shift_jis", "--skip", "3", "--partition", "mem")
	if settled.err != "" {
		t.Errorf("got %q", settled.err)
	}
	corehours(t, settled.out, "eval", "-").expect(t, 0, "100 UC")
	run("--column", "runs").expect(t, 2, "HEADING=KEY")
}

func TestImportGivesWhatIsUsed(t *testing.T) {
	corehours(t, "JobID|Partition|AllocCPUS|Elapsed\n1|std|4|02:00:00\n", "import", "--used", "--site", "csuc", "-").expect(t, 0, "used=8")
	corehours(t, script, "import", "--used", "--site", "csuc", "-").expect(t, 1, "Only sacct")
}

func TestImportRefuses(t *testing.T) {
	corehours(t, "#SBATCH -t 2h", "import", "--site", "csuc", "-").expect(t, 1, "Line 1:")
	corehours(t, script, "import", "--site", "nowhere", "-").expect(t, 1, "nowhere")
	corehours(t, "", "import", "--site", "csuc", "no-such-file").expect(t, 1, "cannot be read")
	corehours(t, script, "import", "-").expect(t, 2, "--site")
}

func TestACardFromSlurmPricesAScript(t *testing.T) {
	const config = "PartitionName=p TRESBillingWeights=CPU=1,Mem=0.25G"
	for mode, want := range map[string]string{"--sum": "5 billing hours", "--max-tres": "3 billing hours"} {
		file := filepath.Join(t.TempDir(), "card.json")
		if err := os.WriteFile(file, []byte(corehours(t, config, "card", "from-slurm", mode, "-").out), 0o600); err != nil {
			t.Fatal(err)
		}
		link := corehours(t, "#SBATCH -n 2 --mem=12G -t 60", "import", "--card", file, "-").out
		corehours(t, link, "eval", "-").expect(t, 0, want)
	}
	corehours(t, config, "card", "from-slurm", "--sum", "--max-tres", "-").expect(t, 2, "only one")
	corehours(t, script, "card", "from-slurm", "-").expect(t, 1, "PartitionName")
}

func TestTheHelpNamesEveryFlagOfImport(t *testing.T) {
	flags := newFlags()
	answerFlags(flags)
	names := []string{"--site", "--edition", "--card", "--explain", "--used"}
	flags.VisitAll(func(f *flag.Flag) { names = append(names, "--"+f.Name) })
	corehours(t, "", "help", "import").expect(t, 0, names...)
}
