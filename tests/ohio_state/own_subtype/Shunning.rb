-- A subtype of the realization's own type does not rest on the convention, which may rest on it.
realization Shunning implements Dial
    type Knob is represented by Integer
        convention there exists a: ANY (a = k and a >= 0)
        correspondence function k
    end Knob
    math subtype ANY is Knob
        exemplar a
        constraint a /= 1

    local procedure Probe ()
        confirm there exists a: ANY (a = -1)
        -- breaks confirm: confirm for all a: ANY (a >= 0)
    end Probe
end Shunning
