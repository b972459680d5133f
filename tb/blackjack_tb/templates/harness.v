`timescale 1ns / 1ns

// Runs the table with no help from Python: a clock, the fixed list, and a line of trace a clock.
module harness;
  reg clock = 0;
  always #{{ clock_ns // 2 }} clock = ~clock;

{% for name, width in inputs.items() %}
  reg [{{ width - 1 }}:0] {{ name }} = {{ 1 if name == "globalReset" else 0 }};
{% endfor %}
{% for name, width in outputs.items() %}
  wire [{{ width - 1 }}:0] {{ name }};
{% endfor %}

  blackjack_table dut (
{% for name in inputs.keys() | list + outputs.keys() | list %}
    .{{ name }}({{ name }}),
{% endfor %}
    .clock(clock)
  );

  // The list is a file of hex digits, read from its start at each globalReset.
  integer list = 0;
  reg [3:0] following;
  wire listMoves = listEnable && (globalReset || listNext);
  always @(posedge clock)
    if (listMoves) begin
      if (globalReset) begin
        if (list != 0) $fclose(list);
        list = $fopen("{{ list_file }}", "r");
      end
      listCard <= $fscanf(list, "%h", following) == 1 ? following : 0;
    end

  integer trace;
  reg flush = 0;
  always @(posedge flush, negedge flush) $fflush(trace);
  // Wires cost Icarus time on each change, so the word that is seldom written isn't one.
  wire [{{ words.control.width - 1 }}:0] control = {{ words.control.concatenation }};
  wire [{{ words.seen.width - 1 }}:0] seen = {{ words.seen.concatenation }};
  wire writeSeen = enable || handOver;
  wire writeAll = gameOver || |{
{% for name in words.seen.names + words.rest.names %}
    ^{{ name }} === 1'bx{{ "" if loop.last else "," }}
{% endfor %}
  };
  always @(posedge clock)
    if (writeAll)
      $fwrite(trace, "%h %h %h\n", control, seen, {{ words.rest.concatenation }});
    else if (writeSeen) $fwrite(trace, "%h %h\n", control, seen);
    else $fwrite(trace, "%h\n", control);

  // With +seed it plays one game alone and traces to standard output. Without, cocotb drives it.
  initial
    if ($value$plusargs("seed=%h", seed)) begin
      trace = 32'h8000_0001;
      listEnable = $test$plusargs("list");
      @(posedge clock) @(negedge clock) globalReset = 0;
      wait (gameOver) repeat (2) @(negedge clock);
      $finish;
    end else trace = $fopen("{{ trace_file }}", "w");
endmodule
