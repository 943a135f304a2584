// The passes, and the one table that orders them.
module selfhost.opt.passes

pub enum Pass {
  Inline, InlineRecursion, LendSlots, SplitSlots, Simplify, DeadCode, TidyBlocks, LiftCompares,
  ThreadJumps, TailCalls,
  Switches, Prove, MergeStarts, Selects, ExpandDivisions, UnrollLoops, PairFloats, DeadStores,
  MergeLoops, PeelLoops, SkipTurns,
  RotateLoops, Hoist, CarryLoads, Unswitch, VersionLoops, RunAhead, Rebase, CarryElements,
  Vectorise, ShortenSums, StepAddresses, LengthenLoops, SplitReturns, SinkSteps, PinConstants,
  ShareSlots, OrderBlocks,
}

pub fn Pass.name(&self) -> Str {
  match *self {
    Pass.Inline => "inline",
    Pass.InlineRecursion => "inline_recursion",
    Pass.LendSlots => "lend_slots",
    Pass.SplitSlots => "split_slots",
    Pass.Simplify => "simplify",
    Pass.DeadCode => "dead_code",
    Pass.TidyBlocks => "tidy_blocks",
    Pass.LiftCompares => "lift_compares",
    Pass.TailCalls => "tail_calls",
    Pass.ThreadJumps => "thread_jumps",
    Pass.Switches => "switches",
    Pass.Prove => "prove",
    Pass.MergeStarts => "merge_starts",
    Pass.Selects => "selects",
    Pass.ExpandDivisions => "expand_divisions",
    Pass.UnrollLoops => "unroll_loops",
    Pass.MergeLoops => "merge_loops",
    Pass.PeelLoops => "peel_loops",
    Pass.SkipTurns => "skip_turns",
    Pass.RotateLoops => "rotate_loops",
    Pass.Hoist => "hoist",
    Pass.CarryLoads => "carry_loads",
    Pass.CarryElements => "carry_elements",
    Pass.VersionLoops => "version_loops",
    Pass.RunAhead => "run_ahead",
    Pass.Unswitch => "unswitch",
    Pass.LengthenLoops => "lengthen_loops",
    Pass.StepAddresses => "step_addresses",
    Pass.ShortenSums => "shorten_sums",
    Pass.DeadStores => "dead_stores",
    Pass.PairFloats => "pair_floats",
    Pass.Rebase => "rebase",
    Pass.Vectorise => "vectorise",
    Pass.SplitReturns => "split_returns",
    Pass.SinkSteps => "sink_steps",
    Pass.PinConstants => "pin_constants",
    Pass.ShareSlots => "share_slots",
    Pass.OrderBlocks => "order_blocks",
  }
}

pub enum When {
  /// At every level.
  Always,
  Optimising,
  /// If the `Optimising` rows just above it changed anything.
  AfterChange,
  /// The same, but the rows below it then follow this one alone.
  Again,
}

/// Callees go through the `Early` rows first, and are inlined as they then are. Only the functions
/// that are still called go on to the `Late` rows.
pub enum Phase { Early, Late }

pub type Row = { phase: Phase; pass: Pass; when: When; }

fn early(pass: Pass, when: When) -> Row { Row{ phase: Phase.Early, pass: pass, when: when } }

fn late(pass: Pass, when: When) -> Row { Row{ phase: Phase.Late, pass: pass, when: when } }

pub fn pass_table() -> Vec[Row] {
  [
    early(Pass.Inline, When.Optimising),
    early(Pass.TidyBlocks, When.Optimising),
    early(Pass.SplitSlots, When.Optimising),
    early(Pass.Simplify, When.Optimising),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    // Simplifying finds the targets of indirect calls, and the slots behind stored pointers.
    early(Pass.Inline, When.Optimising),
    early(Pass.LendSlots, When.Optimising),
    early(Pass.SplitSlots, When.Optimising),
    early(Pass.LiftCompares, When.Optimising),
    early(Pass.ThreadJumps, When.Optimising),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    early(Pass.ThreadJumps, When.AfterChange),
    early(Pass.SkipTurns, When.Optimising),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    // Three times, for short loops in short loops.
    early(Pass.UnrollLoops, When.Optimising),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    early(Pass.SplitSlots, When.AfterChange),
    early(Pass.ThreadJumps, When.AfterChange),
    early(Pass.UnrollLoops, When.Again),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    early(Pass.SplitSlots, When.AfterChange),
    early(Pass.ThreadJumps, When.AfterChange),
    early(Pass.UnrollLoops, When.Again),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    early(Pass.SplitSlots, When.AfterChange),
    early(Pass.ThreadJumps, When.AfterChange),
    early(Pass.TailCalls, When.Optimising),
    early(Pass.Prove, When.Optimising),
    early(Pass.Switches, When.Optimising),
    early(Pass.Simplify, When.AfterChange),
    early(Pass.DeadCode, When.AfterChange),
    early(Pass.TidyBlocks, When.AfterChange),
    early(Pass.DeadStores, When.Optimising),
    early(Pass.MergeLoops, When.Optimising),

    late(Pass.MergeStarts, When.Optimising),
    late(Pass.InlineRecursion, When.Optimising),
    late(Pass.UnrollLoops, When.Optimising),
    late(Pass.PeelLoops, When.Optimising),
    late(Pass.Simplify, When.AfterChange),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.InlineRecursion, When.AfterChange),
    late(Pass.InlineRecursion, When.AfterChange),
    late(Pass.SplitSlots, When.AfterChange),
    late(Pass.Simplify, When.AfterChange),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    // Selects come first, since the loop passes do best on loops of one block.
    late(Pass.RotateLoops, When.Optimising),
    late(Pass.Selects, When.Optimising),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.Hoist, When.Optimising),
    late(Pass.CarryLoads, When.Optimising),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.Selects, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.SkipTurns, When.Optimising),
    late(Pass.Unswitch, When.Optimising),
    late(Pass.VersionLoops, When.Optimising),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.Simplify, When.AfterChange),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.Hoist, When.AfterChange),
    late(Pass.RunAhead, When.Optimising),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.Hoist, When.AfterChange),
    late(Pass.Rebase, When.Optimising),
    late(Pass.Simplify, When.AfterChange),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.Hoist, When.AfterChange),
    // From here on, the passes shape the code for the machine.
    late(Pass.ExpandDivisions, When.Optimising),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.TidyBlocks, When.AfterChange),
    late(Pass.CarryElements, When.Optimising),
    late(Pass.Vectorise, When.Optimising),
    late(Pass.ShortenSums, When.Optimising),
    late(Pass.StepAddresses, When.Optimising),
    late(Pass.LengthenLoops, When.Optimising),
    late(Pass.Simplify, When.AfterChange),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.PairFloats, When.Optimising),
    late(Pass.DeadCode, When.AfterChange),
    late(Pass.SplitReturns, When.Optimising),
    late(Pass.TidyBlocks, When.Optimising),
    late(Pass.SinkSteps, When.Optimising),
    late(Pass.PinConstants, When.Optimising),
    late(Pass.ShareSlots, When.Optimising),
    late(Pass.OrderBlocks, When.Always),
  ]
}
