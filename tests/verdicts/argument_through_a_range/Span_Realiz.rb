Realization Span_Realiz for Span_Template;
end Span_Realiz;
