`timescale 1ns / 1ns

// Stops the baccarat harness at the first X or Z after the reset, or if the game never ends.
module dump;
  always @(posedge harness.clock)
    if (!harness.globalReset) begin
{% for name in outputs %}
      if (^harness.dut.{{ name }} === 1'bx) begin
        $display("fault: {{ name }} holds an X or a Z");
        $finish;
      end
{% endfor %}
    end

  initial begin
    #{{ limit_ns }} $display("fault: the game never ended");
    $finish;
  end
endmodule
