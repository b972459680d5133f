`timescale 1ns / 1ns

module bj_replay;
  integer running = 0;
{% for stimulus, answers in files %}
  bj_copy #("{{ stimulus }}", "{{ answers }}") bj_copy{{ loop.index }} ();
{% endfor %}
endmodule

// Plays recorded inputs to the source. Each line holds for some clocks, and then the outputs
// are written down.
module bj_copy #(parameter STIMULUS = "", parameter ANSWERS = "");
  reg tick = 0;
  reg [{{ inputs | sum(attribute="width") - 1 }}:0] line;
{% for port in ports if port.role %}
  wire [{{ port.width - 1 }}:0] {{ port.role }};
{% endfor %}
  assign clock = tick;
  assign { {{- inputs | join(", ", attribute="role") -}} } = line;

  \{{ top }} player (
{% for port in ports if port.role %}
    .\{{ port.name }} ({{ port.role }}){{ "" if loop.last else "," }}
{% endfor %}
  );

  integer stimulus, answers, clocks;
  initial begin
    stimulus = $fopen(STIMULUS, "r");
    answers = $fopen(ANSWERS, "w");
    #1 bj_replay.running = bj_replay.running + 1;
    // The clock is slow, so that any delays in the source are over before its edge.
    while ($fscanf(stimulus, "%b %d", line, clocks) == 2) begin
      repeat (clocks - 1) begin
        #5000 tick = 0;
        #5000 tick = 1;
      end
      #5000 tick = 0;
      #5000 $fdisplay(answers,
        "{% for port in outputs %} {{ "#%0d" if port.signed else "%b" }}{% endfor %}"
{% for port in outputs %}
        , {{ "$signed(%s)" % port.role if port.signed else port.role }}
{% endfor %}
      );
      tick = 1;
      #100;
    end
    $fclose(answers);
    bj_replay.running = bj_replay.running - 1;
    if (bj_replay.running == 0) $finish;
  end
endmodule
