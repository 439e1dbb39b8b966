package jobscript

import (
	"strings"

	"github.com/corehours/corehours/calc/internal/phrase"
	"github.com/corehours/corehours/calc/internal/price/card"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// Every option is listed, since an abbreviation is valid only if it fits one
// alone, and since the word after an option may be its value. A name ends in =
// if it needs a value and in ? if it may have one. A letter and a colon give its short form.
const (
	commonOptions = "A:account= acctg-freq= bb= bbf= b:begin= D:chdir= cluster= " +
		"cluster-constraint= M:clusters= comment= consolidate-segments C:constraint= container= " +
		"container-id= context= contiguous S:core-spec= cores-per-socket= cpu-freq= cpus-per-gpu= " +
		"c:cpus-per-task= deadline= delay-boot= d:dependency= m:distribution= e:error= x:exclude= " +
		"exclusive? export= extra= B:extra-node-info= get-user-env? gid= gpu-bind= gpu-freq= " +
		"G:gpus= gpus-per-node= gpus-per-socket= gpus-per-task= gres= gres-flags= hint= H:hold " +
		"i:input= J:job-name= L:licenses= mail-type= mail-user= mcs-label= mem= mem-bind= " +
		"mem-per-cpu= mem-per-gpu= mincpus= network= nice? k:no-kill? F:nodefile= w:nodelist= " +
		"N:nodes= n:ntasks= ntasks-per-core= ntasks-per-gpu= ntasks-per-node= ntasks-per-socket= " +
		"oom-kill-step? open-mode= o:output= O:overcommit s:oversubscribe p:partition= power= " +
		"prefer= priority= profile= propagate? q:qos= Q:quiet reboot reservation= resv-ports? " +
		"segment= signal= sockets-per-node= spread-job spread-segments stepmgr switches= " +
		"tasks-per-node= test-only thread-spec= threads-per-core= t:time= time-min= tmp= " +
		"tres-bind= tres-per-task= uid= use-min-nodes v:verbose wait-all-nodes= wckey= "
	batchOptions = "a:array= batch= export-file= ignore-pbs kill-on-invalid-dep= no-requeue " +
		"parsable requeue? W:wait wrap="
	interactiveOptions = "bell cpu-bind= exact I:immediate? K:kill-command? l:label mpi= " +
		"no-bell no-shell overlap pty? u:unbuffered x11?"
)

const mostOptions = 500

// knownOptions lists the options of sbatch, or of salloc and srun, with the centre's own.
func knownOptions(c *card.Card, interactive bool) string {
	list := commonOptions + batchOptions
	if interactive {
		list = commonOptions + interactiveOptions
	}
	for _, own := range c.Script.Options {
		// A name that Slurm has already would make its abbreviations fit twice.
		if !strings.Contains(list, ":"+own+"=") && !strings.Contains(list, " "+own+"=") {
			list += " " + own + "="
		}
	}
	return list
}

// findOption looks up -x or --name in a list, and returns the option's name with its mark.
func findOption(flag string, line int, list string) (string, error) {
	name, long := strings.CutPrefix(flag, "--")
	var fits, names []string
	for entry := range strings.FieldsSeq(list) {
		short := ""
		if entry[1] == ':' {
			short, entry = "-"+entry[:1], entry[2:]
		}
		full := strings.TrimRight(entry, "=?")
		if flag == short || (long && full == name) {
			return entry, nil
		}
		if long && name != "" && strings.HasPrefix(full, name) {
			fits, names = append(fits, entry), append(names, "--"+full)
		}
	}
	switch len(fits) {
	case 0:
		return "", intake.Refuse(line,
			"Slurm has no option %s. Check its spelling, or remove it if it is one of your centre's own.",
			phrase.Quote(flag))
	case 1:
		return fits[0], nil
	}
	return "", intake.Refuse(line, "Slurm refuses %s, which could be %s. Write it in full.",
		phrase.Quote(flag), phrase.OneOf(names))
}

// slurmOptions reads options as getopt_long does, up to the first word that is not one.
func slurmOptions(words []word, known string) (options []option, rest []word, err error) {
	for len(words) > 0 && len(words[0].text) > 1 && words[0].text[0] == '-' {
		w := words[0]
		words = words[1:]
		if w.text == "--" {
			break
		}
		long := w.text[1] == '-'
		for text := w.text; text != ""; {
			flag, value, attached := text[:2], text[2:], len(text) > 2
			if long {
				flag, value, attached = strings.Cut(text, "=")
			}
			entry, err := findOption(flag, w.line, known)
			if err != nil {
				return nil, nil, err
			}
			o := option{"--" + strings.TrimRight(entry, "=?"), value, w.line}
			text = ""
			switch mark := entry[len(entry)-1]; {
			case mark == '=' && !attached && len(words) == 0:
				return nil, nil, lacksValue(o)
			case mark == '=' && !attached:
				o.value, words = words[0].text, words[1:]
			case mark == '=' || mark == '?' || !attached:
			case long:
				return nil, nil, o.refuse("Write it with no value.")
			default: // short options may run together: -vn4
				o.value, text = "", "-"+value
			}
			options = append(options, o)
			if len(options) > mostOptions {
				return nil, nil, intake.Refuse(w.line,
					"The job is past the limit of 500 options. Paste one job at a time.")
			}
		}
	}
	return options, words, nil
}
