package estimator_test

import (
	"testing"

	"tokcast/catalog"
	"tokcast/estimator"
)

// measuredAt pretends that a model ran at a share of its forecast.
func measuredAt(t *testing.T, gpu, model string, share estimator.TokensPerSecond) estimator.Measurement {
	x := forecast(t, model, typed{GPU: gpu, Quant: "Q4_K_M"})
	return estimator.Measurement{Forecast: x, Prefill: share * x.Prefill, Decode: share * x.Decode}
}

// another forecasts a model that was not measured, without and with the measurements.
func another(t *testing.T, gpu string, measurements ...estimator.Measurement) (plain, calibrated *estimator.Timing) {
	t.Helper()
	x := forecast(t, "phi-4", typed{GPU: gpu, Quant: "Q4_K_M"})
	y, err := newEstimator(t, x.Machine, x.Workload, estimator.Options{Calibration: estimator.Calibrate(measurements)}).Estimate(x.Model, x.Quant)
	if err != nil {
		t.Fatal(err)
	}
	return x.Timing, y.Timing
}

// A card's forecasts are so sure that one slow model is put down to that model.
func TestMeasurementsThatAgreeMoveOtherModels(t *testing.T) {
	const gpu = "RTX 3090"
	var runs []estimator.Measurement
	for i, model := range []string{"llama 3.1 8b", "gemma 3 12b", "qwen3 14b"} {
		runs = append(runs, measuredAt(t, gpu, model, 0.8))
		plain, calibrated := another(t, gpu, runs...)
		near(t, "the generation after "+model, calibrated.Decode.Value, []estimator.TokensPerSecond{1, 0.86, 0.82}[i]*plain.Decode.Value, 0.05)
		near(t, "the prefill after "+model, calibrated.Prefill.Value, []estimator.TokensPerSecond{1, 0.86, 0.82}[i]*plain.Prefill.Value, 0.05)
	}
}

func TestOneRunMovesAndNarrowsAnUnsureForecast(t *testing.T) {
	plain, calibrated := another(t, "none", measuredAt(t, "none", "llama 3.1 8b", 0.8))
	near(t, "the calibrated generation", calibrated.Decode.Value, 0.82*plain.Decode.Value, 0.05)
	if !calibrated.Calibrated || plain.Calibrated || calibrated.Decode.High/calibrated.Decode.Low >= plain.Decode.High/plain.Decode.Low {
		t.Errorf("calibrated: %+v; plain: %+v", calibrated.Decode, plain.Decode)
	}
}

func TestOneWildRunDoesNotCount(t *testing.T) {
	const gpu = "RTX 3090"
	sound, wild := measuredAt(t, gpu, "llama 3.1 8b", 0.9), measuredAt(t, gpu, "gemma 3 12b", 0.1)
	plain, alone := another(t, gpu, wild)
	near(t, "the speed after a wild run alone", alone.Decode.Value, plain.Decode.Value, 0)
	_, without := another(t, gpu, sound)
	_, with := another(t, gpu, sound, wild)
	near(t, "the speed after a sound run and a wild one", with.Decode.Value, without.Decode.Value, 0)
}

func TestTwoRunsConfirmAVerySlowComputer(t *testing.T) {
	plain, calibrated := another(t, "none", measuredAt(t, "none", "llama 3.1 8b", 0.2), measuredAt(t, "none", "gemma 3 12b", 0.2))
	near(t, "the calibrated generation", calibrated.Decode.Value, 0.2*plain.Decode.Value, 0.1)
}

func TestCalibrationPassesOnlyAnAssumedCeiling(t *testing.T) {
	plain, card := another(t, "RTX 3090", measuredAt(t, "RTX 3090", "llama 3.1 8b", 2))
	near(t, "a card's ceiling", card.Ceiling, plain.Ceiling, 0)
	if card.Decode.High > card.Ceiling*rounding {
		t.Errorf("%+v passes the ceiling of %.1f", card.Decode, card.Ceiling)
	}
	if catalog.Typical().RAM.Speed.Origin != catalog.Assumed {
		t.Fatal("the typical desktop's RAM is no longer an assumption")
	}
	plain, cpu := another(t, "none", measuredAt(t, "none", "llama 3.1 8b", 2), measuredAt(t, "none", "gemma 3 12b", 2))
	near(t, "the speed on RAM that was guessed", cpu.Decode.Value, 2*plain.Decode.Value, 0.1)
}

func TestRunsOnTheCPULeaveTheGPUAlone(t *testing.T) {
	plain, calibrated := another(t, "RTX 3090", measuredAt(t, "none", "llama 3.1 8b", 0.6))
	near(t, "the GPU's speed", calibrated.Decode.Value, plain.Decode.Value, 0.01)
	if calibrated.Calibrated {
		t.Error("the GPU's forecast is called calibrated")
	}
}
