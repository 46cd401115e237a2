// Package example is an admission webhook, with tests that use client-go.
//
//	go mod init example && go mod tidy
//	coracle run -- go test
package example

import (
	"encoding/json"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PinnedImages refuses a Pod with an image that is tagged "latest".
func PinnedImages(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	var pod corev1.Pod
	if json.NewDecoder(r.Body).Decode(&review) != nil || review.Request == nil ||
		json.Unmarshal(review.Request.Object.Raw, &pod) != nil {
		http.Error(w, "this is not the review of a Pod", http.StatusBadRequest)
		return
	}
	review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	for _, container := range pod.Spec.Containers {
		if strings.HasSuffix(container.Image, ":latest") {
			review.Response.Allowed = false
			review.Response.Result = &metav1.Status{Message: container.Image + " is not pinned"}
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}
