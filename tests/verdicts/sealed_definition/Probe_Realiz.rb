Realization Probe_Realiz for Probe_Template;
end Probe_Realiz;
