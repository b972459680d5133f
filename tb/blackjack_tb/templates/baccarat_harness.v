`timescale 1ns / 1ns

// Plays one game of baccarat. It prints a line for each coup, then how many listed cards it took.
module harness;
  reg clock = 0, globalReset = 1;
  always #{{ clock_ns // 2 }} clock = ~clock;

  reg [3:0] listCard = 0;
{% for name, width in settings.items() %}
  reg [{{ width - 1 }}:0] {{ name }};
{% endfor %}

  baccarat dut (
{% for name in settings %}
    .{{ name }}({{ name }}),
{% endfor %}
    .clock(clock), .globalReset(globalReset), .reset(1'b0), .listCard(listCard)
  );

  integer list, listed = 0;
  reg [3:0] following;
  always @(posedge clock) begin
    if (globalReset || dut.listNext) listCard <= $fscanf(list, "%h", following) == 1 ? following : 0;
    if (dut.listNext) listed <= listed + 1;
    if (dut.coupOver) $display(dut.{{ results | join(",, dut.") }});
  end

  initial begin
{% for name in settings %}
    if (!$value$plusargs("{{ name }}=%d", {{ name }})) $fatal;
{% endfor %}
    list = $fopen("{{ list_file }}", "r");
    @(posedge clock) @(negedge clock) globalReset = 0;
    wait (dut.gameOver) $display(listed);
    $finish;
  end
endmodule
