`timescale 1ns / 1ns

// With +vcd_from, dumps the signals that have names in the source, and no temporaries.
module dump;
  reg [63:0] from, length, limit;
  initial
    if ($value$plusargs("vcd_from=%d", from)) begin
      #(from) $dumpfile("{{ vcd_file }}");
`ifdef VERILATOR
      $dumpvars;  // it has no $dumplimit, and control.vlt chooses the signals
`else
      if ($value$plusargs("vcd_bytes=%d", limit)) $dumplimit(limit);
{% for signal in signals %}
      $dumpvars(0, {{ signal }});
{% endfor %}
`endif
      if ($value$plusargs("vcd_for=%d", length)) #(length) $finish;
    end
endmodule

`ifdef VERILATOR
bind {{ top }} dump dump ();  // it takes only one top level
`endif
