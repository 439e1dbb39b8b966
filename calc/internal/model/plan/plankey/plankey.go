// Package plankey declares the keys of a rate card's rows. It stands apart from
// package plan so that links can be read without it.
package plankey

import "github.com/corehours/corehours/calc/internal/rowkey"

// The keys. docs/links.md says what each holds.
const (
	Name       = "name"
	Way        = "way"
	Partition  = "partition"
	Priority   = "priority"
	Nodes      = "nodes"
	Cores      = "cores"
	GPUs       = "gpus"
	Memory     = "memory"
	Disk       = "disk"
	Volume     = "volume"
	Time       = "time"
	Steps      = "steps"
	Work       = "work"
	Parameters = "parameters"
	Speed      = "speed"
	Cost       = "cost"
	Runs       = "runs"
	Scale      = "scale"
	Output     = "output"
	Period     = "period"
	On         = "on"
	Group      = "group"
	Months     = "months"
	Optional   = "optional"
	Store      = "store"
	Why        = "why"
	Code       = "code"
	Problem    = "problem"
	Basis      = "basis"
	// Ask marks a cost that was typed beside work, until the user has said what it is per.
	Ask = "ask"
	// ByPeriod is the key of the one coefficient that a card may have set by row or period, and not
	// for the whole plan.
	ByPeriod = "seasonal"
)

// Row lists the keys in the order that links give them.
func Row() []rowkey.Key {
	return []rowkey.Key{
		{Name: Name, Text: true,
			Headings: "name job jobname run runname runtype typerun jobtype experiment experimentname " +
				"simulation task description label case " +
				"workload model title activity item nom nombre descripció descripción tasca tarea experimento " +
				"simulació simulación " +
				"名前 名称 ジョブ名 計算名 実験名 項目 内容 計算内容"},
		{Name: Group, Text: true, Inherited: true,
			Headings: "group project subproject workpackage wp aim grup grupo projecte proyecto グループ 課題"},
		{Name: On, Text: true, Inherited: true,
			Headings: "machine on cluster supercomputer computer hpcsystem màquina máquina 計算機"},
		{Name: Way, Text: true},
		{Name: Partition, Text: true, Inherited: true, WeakHeadings: "nodetype ノード種別",
			Headings: "partition partitionname partitionperqueue queueperpartition partició " +
				"partición パーティション"},
		{Name: Priority, Text: true, Inherited: true,
			Headings: "priority qos priorityclass prioritat prioridad 優先度"},
		{Name: Nodes, WeakHeadings: "totalnodes",
			Headings: "nodes node nnodes nodecount cpunodes gpunodes nodos nodo knoten ノード ノード数 使用ノード数"},
		{Name: Cores, WeakHeadings: "totalcores totalcpus mpiranks ranks",
			Headings: "cores core cpus cpu ncpus ncores cpucores processors procs corecount nuclis " +
				"nucli processadors " +
				"núcleos núcleo procesadores kerne コア コア数 cpu数 並列数"},
		{Name: GPUs, WeakHeadings: "totalgpus",
			Headings: "gpus gpu ngpus gpucount gcds vectorengines gpu数 ve数"},
		{Name: Memory, WeakHeadings: "totalmemory", Headings: "memory mem ram memòria メモリ メモリ量 メモリー"},
		{Name: Disk, Headings: "disk localdisk disc disco ディスク"},
		{Name: Store, Text: true, Headings: "store storagetier storagetype filesystem",
			WeakHeadings: "tier"},
		{Name: Volume, Headings: "volume volum volumen 容量"},
		{Name: Time,
			Headings: "time walltime wall wallclock wallclocktime runtime duration meanduration " +
				"averageduration elapsed elapsedtime " +
				"trainingtime executiontime timelimit temps tempsexecució durada " +
				"tiempo tiempoejecución duración zeit 時間 実行時間 計算時間 経過時間 所要時間"},
		{
			Name:     Steps,
			Headings: "steps timesteps nsteps iterations passos iteracions pasos iteraciones ステップ ステップ数",
		},
		{Name: Work, WeakHeadings: "length runlength lengthonerun",
			Headings: "work simulatedtime simulationlength simulationtime trajectorylength sampling " +
				"trainingtokens tempssimulat " +
				"tiemposimulado シミュレーション時間 計算量"},
		{
			Name:     Parameters,
			Headings: "parameters params modelsize modelparameters paràmetres parámetros パラメータ数",
		},
		{
			Name:     Speed,
			Headings: "speed performance throughput velocitat rendiment velocidad rendimiento 速度 性能",
		},
		{Name: Cost, Headings: "cost costs compute computecost computationalcost coste costo コスト 費用"},
		{Name: Runs,
			WeakHeadings: "count number cases totalruns totaljobs runstotal jobstotal experiments " +
				"members ensemblemembers ensemblesize replicates " +
				"quantitat cantidad",
			Headings: "runs jobs repeats repetitions replicas quantity qty simulations " +
				"nruns njobs runcount jobcount execucions treballs simulacions repeticions " +
				"ejecuciones trabajos " +
				"simulaciones repeticiones 回数 実行回数 ジョブ数 本数 ケース数"},
		{Name: Scale, Headings: "scale scalefactor renewalfactor escala 倍率"},
		{Name: Output, WeakHeadings: "data storage dades datos",
			Headings: "output outputsize outputdata dataoutput dataproduced sortida salida 出力 出力量 出力データ量"},
		{Name: Period, Text: true, Inherited: true,
			WeakHeadings: "phase fase stage",
			Headings:     "period quarter year període trimestre any período año 期間 四半期 年度"},
		{Name: ByPeriod, Inherited: true, Headings: "seasonal seasonalcoefficient seasonalfactor 季節係数"},
		{Name: Months, Text: true, WeakHeadings: "months month schedule when timeline mesos meses"},
		{Name: Optional, Text: true, Headings: "optional opcional"},
		{Name: Code, Text: true,
			Headings: "code codes software application program programs solver codi código コード プログラム"},
		{Name: Problem, Text: true, Headings: "problem problemsize systemsize resolution mesh grid"},
		{Name: Basis, Text: true, Headings: "basis costbasis measuredon", WeakHeadings: "onerun"},
		{Name: Ask, Text: true},
		{Name: Why, Text: true,
			Headings: "why purpose justification rationale goal objective objectiu objetivo 目的"},
	}
}

// Job lists the keys that say what a row runs or keeps.
func Job() []string {
	return []string{
		Partition, Priority, Nodes, Cores, GPUs, Memory, Disk, Store, Volume,
		Time, Steps, Work, Parameters, Speed, Cost, Runs, Scale, Output,
	}
}
