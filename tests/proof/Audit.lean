import BoxOff
import Lean.Compiler.ImplementedByAttr
import Lean.Elab.Command

/-! Fails to compile if the proof takes a shortcut. -/
open Lean BoxOff

example : BoxOff.Claims := ⟨queue_reduces, covered_reduces, queue_stones⟩

run_cmd do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module.getRoot == `BoxOff do continue
    for name in data.constNames do
      -- `sorry` and `native_decide` show up as axioms.
      for used in ← collectAxioms name do
        unless used ∈ [``propext, ``Classical.choice, ``Quot.sound] do
          throwError "{name} rests on the axiom {used}"
      -- The tie must run the very definitions that the theorems are about.
      if (Compiler.getImplementedBy? env name).isSome || isExtern env name then
        throwError "{name} runs other code than its definition"
