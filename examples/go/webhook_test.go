package example

import (
	"context"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

func TestOnlyPinnedImagesAreAdmitted(t *testing.T) {
	ctx, client := t.Context(), must(kubernetes.NewForConfig(config()))
	webhook := httptest.NewTLSServer(http.HandlerFunc(PinnedImages))
	defer webhook.Close()

	configurations := client.AdmissionregistrationV1().ValidatingWebhookConfigurations()
	must(configurations.Create(ctx, forNewPods(webhook), metav1.CreateOptions{}))
	defer func() { check(configurations.Delete(ctx, "pinned-images", metav1.DeleteOptions{})) }()

	create := func(image string) error {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{GenerateName: "web-"},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: image}}},
		}
		_, err := client.CoreV1().Pods(namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{"All"}})
		return err
	}
	// Coracle calls a webhook from the next request on. A cluster takes a moment, and this passes on both.
	var refusal error
	check(wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		refusal = create("nginx:latest")
		return refusal != nil, nil
	}))
	if !strings.HasSuffix(refusal.Error(), "denied the request: nginx:latest is not pinned") {
		t.Errorf("refused for another reason: %v", refusal)
	}
	if err := create("nginx:1.27"); err != nil {
		t.Errorf("a pinned image was refused: %v", err)
	}
}

func forNewPods(server *httptest.Server) *registration.ValidatingWebhookConfiguration {
	none := registration.SideEffectClassNone
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return &registration.ValidatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "pinned-images"},
		Webhooks: []registration.ValidatingWebhook{{
			Name:                    "pinned-images.example.com",
			ClientConfig:            registration.WebhookClientConfig{URL: &server.URL, CABundle: certificate},
			SideEffects:             &none,
			AdmissionReviewVersions: []string{"v1"},
			Rules: []registration.RuleWithOperations{{
				Operations: []registration.OperationType{registration.Create},
				Rule:       registration.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"pods"}},
			}},
		}},
	}
}
